// A terraform-plugin-framework provider (protocol 6) for an imaginary notes service. It calls no API.
package main

import (
	"context"
	"flag"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"example.com/terradelve/terraform-provider-notes/internal/provider"
)

func main() {
	debug := flag.Bool("debug", false, "print TF_REATTACH_PROVIDERS and wait for Terraform")
	flag.Parse()

	options := providerserver.ServeOpts{Address: "example.com/terradelve/notes", Debug: *debug}
	if err := providerserver.Serve(context.Background(), provider.New, options); err != nil {
		log.Fatal(err)
	}
}
