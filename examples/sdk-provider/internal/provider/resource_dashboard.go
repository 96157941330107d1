package provider

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func resourceDashboard() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"config_json": {Type: schema.TypeString, Required: true, ForceNew: true, StateFunc: normalizeJSON},
		},
		CreateContext: createDashboard,
		ReadContext:   schema.NoopContext,
		DeleteContext: schema.NoopContext,
	}
}

// normalizeJSON has a bug on purpose: it trusts that validation has already seen its input. When the
// JSON depends on a value that is known only after apply, the SDK passes a placeholder instead.
func normalizeJSON(value any) string {
	text := value.(string)
	var dashboard map[string]any
	if err := json.Unmarshal([]byte(text), &dashboard); err != nil {
		panic(err)
	}
	delete(dashboard, "version")
	normalized, _ := json.Marshal(dashboard)
	return string(normalized)
}

func createDashboard(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	d.SetId(meta.(*client).account + "/dashboard")
	return nil
}
