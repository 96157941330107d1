package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type client struct {
	account string
}

func New() *schema.Provider {
	return &schema.Provider{
		Schema: map[string]*schema.Schema{
			"account": {Type: schema.TypeString, Optional: true, DefaultFunc: schema.EnvDefaultFunc("DASH_ACCOUNT", "demo")},
			"token":   {Type: schema.TypeString, Optional: true, Sensitive: true},
		},
		ResourcesMap: map[string]*schema.Resource{
			"dash_folder":    resourceFolder(),
			"dash_dashboard": resourceDashboard(),
		},
		DataSourcesMap: map[string]*schema.Resource{
			"dash_account": dataSourceAccount(),
		},
		ConfigureContextFunc: configure,
	}
}

func configure(ctx context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
	account := d.Get("account").(string)
	tflog.Info(ctx, "signing in", map[string]any{"account": account})
	return &client{account: account}, nil
}
