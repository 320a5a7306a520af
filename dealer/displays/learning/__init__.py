"""The page that `dealer learn-pack` shows: the live picture, the card to show next, and those learnt."""
