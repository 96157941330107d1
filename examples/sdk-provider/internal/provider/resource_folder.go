package provider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func resourceFolder() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"title":    {Type: schema.TypeString, Required: true},
			"password": {Type: schema.TypeString, Optional: true, Sensitive: true},
			"uid":      {Type: schema.TypeString, Computed: true},
		},
		CreateContext: createFolder,
		ReadContext:   readFolder,
		UpdateContext: updateFolder,
		DeleteContext: deleteFolder,
		Importer:      &schema.ResourceImporter{StateContext: importFolder},
	}
}

func createFolder(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	title := d.Get("title").(string)
	d.SetId(meta.(*client).account + "/" + title)
	return readFolder(ctx, d, meta)
}

func readFolder(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	uid := strings.ToLower(strings.ReplaceAll(d.Id(), "/", "-"))
	return diag.FromErr(d.Set("uid", uid))
}

func updateFolder(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	return readFolder(ctx, d, meta)
}

func deleteFolder(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	d.SetId("")
	return nil
}

func importFolder(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
	_, title, _ := strings.Cut(d.Id(), "/")
	return []*schema.ResourceData{d}, d.Set("title", title)
}
