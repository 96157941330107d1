package provider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type noteResource struct {
	notebook string
}

type noteModel struct {
	ID     types.String `tfsdk:"id"`
	Title  types.String `tfsdk:"title"`
	Tags   types.List   `tfsdk:"tags"`
	Secret types.String `tfsdk:"secret"`
}

func newNoteResource() resource.Resource { return &noteResource{} }

func (r *noteResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_note"
}

func (r *noteResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":     schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"title":  schema.StringAttribute{Required: true},
		"tags":   schema.ListAttribute{Optional: true, ElementType: types.StringType},
		"secret": schema.StringAttribute{Optional: true, Sensitive: true},
	}
}

func (r *noteResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.notebook, _ = req.ProviderData.(string)
}

func (r *noteResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var note noteModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &note)...)
	if strings.Contains(note.Title.ValueString(), "/") {
		resp.Diagnostics.AddAttributeError(path.Root("title"), "Invalid title", "A title cannot contain a slash.")
	}
}

func (r *noteResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var note noteModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &note)...)
	note.ID = types.StringValue(r.notebook + "/" + note.Title.ValueString())
	resp.Diagnostics.Append(resp.State.Set(ctx, note)...)
}

func (r *noteResource) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State = req.State
}

func (r *noteResource) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (r *noteResource) Delete(ctx context.Context, _ resource.DeleteRequest, resp *resource.DeleteResponse) {
	resp.State.RemoveResource(ctx)
}

func (r *noteResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	_, title, _ := strings.Cut(req.ID, "/")
	note := noteModel{ID: types.StringValue(req.ID), Title: types.StringValue(title), Tags: types.ListNull(types.StringType)}
	resp.Diagnostics.Append(resp.State.Set(ctx, note)...)
}
