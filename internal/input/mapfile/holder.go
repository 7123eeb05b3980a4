package mapfile

// A Holder is embedded so that this module's packages can give a public type maps that are already parsed.
type Holder struct{ maps []Map }

func (h *Holder) held() *[]Map { return &h.maps }

// HeldBy returns the maps of a value that embeds a Holder.
func HeldBy(holder interface{ held() *[]Map }) *[]Map { return holder.held() }
