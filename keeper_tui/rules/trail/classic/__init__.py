"""Trail of Cthulhu by the book, with False Sanity and Driven By Our Loves as settings."""
