package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func dataSourceAccount() *schema.Resource {
	return &schema.Resource{
		Schema:      map[string]*schema.Schema{"name": {Type: schema.TypeString, Computed: true}},
		ReadContext: readAccount,
	}
}

func readAccount(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	account := meta.(*client).account
	d.SetId(account)
	return diag.FromErr(d.Set("name", account))
}
