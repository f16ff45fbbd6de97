"""What training learns besides the ranker, and hands to it as features."""
