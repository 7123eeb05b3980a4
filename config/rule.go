package config

// A Rule takes effect on a pull request that meets all of its conditions.
type Rule struct {
	Title  string `json:"title,omitempty" jsonschema:"A regular expression for the title, tried after any [branch]."`
	Label  string `json:"label,omitempty" jsonschema:"A label that the pull request must have."`
	Author string `json:"author,omitempty" jsonschema:"The login that must have opened it."`

	Kind   string `json:"kind,omitempty" jsonschema:"The kind to give its note."`
	Area   string `json:"area,omitempty" jsonschema:"The area to give its note."`
	Urgent bool   `json:"urgent,omitempty" jsonschema:"Make its note urgent."`
	Skip   bool   `json:"skip,omitempty" jsonschema:"It needs no note, unless it has a block or is a breaking change."`
	Strip  bool   `json:"strip,omitempty" jsonschema:"Remove from its text what title matched."`
}
