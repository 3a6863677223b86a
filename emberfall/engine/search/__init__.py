"""The search for a floor's par: the best line found that clears it and keeps every lantern."""
