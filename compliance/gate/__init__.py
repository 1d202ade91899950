"""What must be true before a launch, and for each of the specification's levels."""
