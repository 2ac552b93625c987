"""What a call takes and gives, its wire form and its comparison."""
