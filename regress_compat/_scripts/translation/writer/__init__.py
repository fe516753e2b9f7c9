"""The walk through a script that writes its Python.

    program       the whole file, written again until what is known of it settles
    scope         the variables of the script or of one function, with their `flow` and `names`
    statements    blocks, branches and loops
    loops         `for` and `while`, with `room` for the vectors that they fill, `lists` and `rows`
    shared        global and persistent variables
    assignments   `target = value`, and statements that print a value, with `stores`
                  and `properties`
    expressions   numbers, text, operators and brackets
    chains        a name with its subscripts and fields
    calls         calls of MATLAB's functions
    functions     calls of the script's own functions, and anonymous ones, with `signatures`
    definitions   `def`, for the `own_functions`
    lines         the lines that are written, and the imports that they need

What is known at one place may depend on code further down: the kinds at the end of a loop, or those
that a function is called with. Such `facts` are taken from the pass before.
"""
