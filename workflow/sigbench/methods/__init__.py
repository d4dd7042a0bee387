"""The methods of measuring, one to a file. `registry` lists them."""
