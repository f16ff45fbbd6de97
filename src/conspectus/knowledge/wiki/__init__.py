"""What holds for a wiki whether it is dumped or live: its titles and its markup."""
