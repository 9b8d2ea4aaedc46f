"""Everything that touches a file: campaigns, backups, spreadsheets, recaps."""
