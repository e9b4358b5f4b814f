"""The room: the phones' page, and what the lecturer projects."""
