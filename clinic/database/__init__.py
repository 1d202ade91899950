"""What keeps the database free for a call for help."""
