"""Whatever people bring, turned into named points.

files.py and objects.py are the doors. A file becomes rows of text (text.py, workbooks.py), the
rows become a table (layout.py), and the table's columns become points (roles.py, columns.py).
"""
