"""What the tablet's page is made from."""
