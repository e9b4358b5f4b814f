"""What the pages share: state, inputs, background work and components."""
