package provider

import (
	"context"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"
)

type notesProvider struct{}

type providerModel struct {
	Notebook types.String `tfsdk:"notebook"`
}

func New() provider.Provider { return &notesProvider{} }

func (p *notesProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "notes"
}

func (p *notesProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"notebook": schema.StringAttribute{Optional: true}}
}

func (p *notesProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var config providerModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	notebook := config.Notebook.ValueString()
	if config.Notebook.IsNull() {
		notebook = os.Getenv("NOTES_NOTEBOOK")
	}
	tflog.Info(ctx, "opening notebook", map[string]any{"notebook": notebook})
	resp.ResourceData = notebook
	resp.DataSourceData = notebook
}

func (p *notesProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{newNoteResource}
}

func (p *notesProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{newNotebookDataSource}
}
