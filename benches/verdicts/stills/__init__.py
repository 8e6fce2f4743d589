"""Still pictures: panels of cards, with one case on each card."""
