"""The ways to reach an agent, and the loop that drives them."""
