"""Each learning algorithm, once. The methods supply the states, actions and features."""
