package scenarios

// Scene is a picture of the world.
type Scene struct {
	// Map is the background, a string for each row.
	Map     []string
	Sprites []Sprite
}

// Sprite is a piece of text that is drawn on a scene for an agent.
type Sprite struct {
	Color string
}
