"""One module for each way of comparing varieties; `registry` lists them."""
