package templates

import (
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/relnotes/relnotes/internal/markdown"
)

func functions(f format) template.FuncMap {
	funcs := sprig.HermeticTxtFuncMap()
	funcs["citation"] = f.citation
	funcs["escape"] = markdown.Literal
	funcs["item"] = item
	return funcs
}
