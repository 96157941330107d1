// An SDKv2 provider (protocol 5) for an imaginary dashboard service. It has no debug flag and calls no API.
package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"example.com/terradelve/terraform-provider-dash/internal/provider"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: provider.New})
}
