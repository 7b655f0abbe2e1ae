"""What follows from the recorded hands: scores, the sheet, and what is still needed."""
