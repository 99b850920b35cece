"""What is broken now, and whether healing helped."""
