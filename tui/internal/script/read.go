package script

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileBytes = 16 << 20

// Decode reads UTF-8, or whatever a byte-order mark announces. Bytes that are
// not UTF-8 stay as they are, so that a command with them can be refused.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// ReadFile reads a file of commands.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, withoutPath(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(Decode(file), maxFileBytes+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: %w", path, withoutPath(err))
	case len(data) > maxFileBytes:
		return "", fmt.Errorf("%s: the file is larger than the limit of 16 MiB", path)
	}
	return string(data), nil
}

func withoutPath(err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		return pathErr.Err
	}
	return err
}
