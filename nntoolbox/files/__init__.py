"""MAT-files, spreadsheets and text tables."""
