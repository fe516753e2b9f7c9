"""What a port prints, against what its script printed. The numbers may be in no variable at all.

comparison    all of these together
tidying       the port's text, with its numbers in the script's form
numbers       those in a line of text, and when two of them agree
sentences     lines that both sides print in the same words, or with a `likeness`
lists         a loop whose lines have names or marks in them
branches      a line that the script has, but did not print
labels        numbers under the same label, in lines that are otherwise not the same
answers       names and lists under the same label, and another name in the same words
blocks        numbers that the script prints as a list or table
positions     where the port prints each block
stand_ins     what it prints instead of one
columns       a column of a table that is one row early or late
rows          a table with another rank or count beside the same result
miscounts     lines with too many numbers or too few
reworded      numbers that the port prints in other words, or in none
leftovers     the lines that are not seen to be the same, for the note
"""
