"""Who may sign in, and what each role may do and read."""
