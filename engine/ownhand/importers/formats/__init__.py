"""One module for each format. `recognizing` chooses among them."""
