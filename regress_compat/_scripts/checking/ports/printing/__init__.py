"""What a port prints, against what its script printed. The numbers may be in no variable at all.

comparison    all of these together
numbers       those in a line of text, and when two of them agree
sentences     lines that both sides print in the same words, or with a `likeness`
labels        numbers under the same label, in lines that are otherwise not the same
columns       a column of a table that is one row early or late
miscounts     lines with too many numbers or too few
branches      a line that the script has, but did not print
reworded      numbers that the port prints in other words, or in none
"""
