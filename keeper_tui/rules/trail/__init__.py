"""Trail of Cthulhu. The modules here serve both the merged and the classic system."""
