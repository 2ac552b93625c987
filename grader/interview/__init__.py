"""Put the questions to a submission, under as few readings as it takes to find its own."""
