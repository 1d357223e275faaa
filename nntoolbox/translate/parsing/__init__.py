"""Reading MATLAB text into a syntax tree.

`lexer` splits the text into tokens. `parser` and `expression_parser` build from them the tree
that `syntax` defines. The other files each handle one special kind of input.
"""
