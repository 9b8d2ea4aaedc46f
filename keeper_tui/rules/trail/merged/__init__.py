"""Trail of Cthulhu with Stability and Sanity merged into one stat."""
