"""The MATLAB language, for model text, `inline`, `str2func` and `str2num`.

Text passes through these modules in turn:

    lexer        text → tokens, each with its position in the `source`
    parser       tokens → a syntax `tree`
    resolver     tree → a `graph` of steps, with names looked up and equal parts merged
    derivatives  steps → the steps of their derivatives, if a Jacobian is wanted
    compiler     steps → closures
    reuse        closures that keep their parts from one finite difference to the next

What the steps compute is in `_values` and `builtins`. `program` joins the stages and caches their
results, and `expression` and `formula_function` hold the classes that users see.

Scripts share the lexer, the parser and the tree. `script` adds their statements, and `syntax` has
the keywords, names and hints that both parsers use.
"""
