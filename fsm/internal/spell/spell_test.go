package spell

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"floor", "round", "min", "sin", "Погоня"}
	for word, want := range map[string]string{
		"flor": "floor", "ruond": "round", "FLOOR": "floor", "sni": "sin", "tin": "min",
		"погня": "Погоня", "teleport": "", "x": "", "": "",
	} {
		if got, ok := Nearest(word, names); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}
