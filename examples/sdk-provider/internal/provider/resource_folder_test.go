package provider

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
)

func TestAccFolder(t *testing.T) {
	resource.Test(t, resource.TestCase{
		ProviderFactories: map[string]func() (*schema.Provider, error){
			"dash": func() (*schema.Provider, error) { return New(), nil },
		},
		Steps: []resource.TestStep{{
			Config: `resource "dash_folder" "test" { title = "Reports" }`,
			Check:  resource.TestCheckResourceAttr("dash_folder.test", "uid", "demo-reports"),
		}},
	})
}
