"""The lecture: live slides that the arrow keys step through, and the plan that they follow."""
