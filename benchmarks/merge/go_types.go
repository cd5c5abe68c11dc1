//go:build ignore

// Prints the type errors of the modules under the current folder, for two platforms and with and
// without their own build tags. Unlike `go vet`, it goes on where an imported module is missing.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	files      = token.NewFileSet()
	parsed     = map[string]*ast.File{}
	folders    = map[string]string{} // by import path
	moduleLine = regexp.MustCompile(`(?m)^module\s+(\S+)`)
	decoration = regexp.MustCompile(`[./]v\d+$|go-|-go$`)
)

type checker struct {
	context build.Context
	done    map[string]*types.Package // nil while one is being checked
}

func (c checker) Import(name string) (*types.Package, error) {
	if name == "unsafe" {
		return types.Unsafe, nil
	}
	if found, ok := c.done[name]; ok {
		if found == nil {
			fmt.Println("import cycle through", name)
			return nil, errors.New("cycle")
		}
		return found, nil
	}
	folder, isOwn := folders[name]
	if !isOwn {
		folder = filepath.Join(c.context.GOROOT, "src", name)
	}
	listed, _ := c.context.ImportDir(folder, 0)
	if len(listed.GoFiles) == 0 {
		return types.NewPackage(name, path.Base(decoration.ReplaceAllString(name, ""))), fs.ErrNotExist
	}
	c.done[name] = nil
	c.done[name] = c.check(name, folder, slices.Concat(listed.GoFiles, listed.CgoFiles), isOwn)
	return c.done[name], nil
}

func (c checker) check(name, folder string, names []string, isOwn bool) *types.Package {
	var trees []*ast.File
	for _, one := range names {
		one = filepath.Join(folder, one)
		if parsed[one] == nil {
			parsed[one], _ = parser.ParseFile(files, one, nil, parser.SkipObjectResolution)
		}
		trees = append(trees, parsed[one])
	}
	config := types.Config{Importer: c, FakeImportC: true, IgnoreFuncBodies: !isOwn}
	config.Error = func(err error) {
		if e := err.(types.Error); isOwn && !strings.Contains(e.Msg, "could not import") {
			fmt.Printf("%s: %s\n", files.Position(e.Pos).Filename, e.Msg)
		}
	}
	checked, _ := config.Check(name, files, trees, nil)
	for _, tree := range trees {
		if isOwn {
			reportUnusedImports(tree)
		}
	}
	return checked
}

// The type checker takes every import of a missing package as used.
func reportUnusedImports(tree *ast.File) {
	used := map[string]bool{"_": true, ".": true}
	ast.Inspect(tree, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			used[types.ExprString(selector.X)] = true
		}
		return true
	})
	for _, spec := range tree.Imports {
		name := path.Base(decoration.ReplaceAllString(strings.Trim(spec.Path.Value, `"`), ""))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if !used[name] {
			fmt.Printf("%s: %s may be unused\n", files.File(tree.Pos()).Name(), spec.Path.Value)
		}
	}
}

func (c checker) checkWithTests(name, folder string) {
	listed, _ := c.context.ImportDir(folder, 0)
	c.Import(name)
	for _, imported := range listed.TestImports {
		if found, _ := c.Import(imported); found != nil && loads(found, name, map[string]bool{}) {
			fmt.Println("import cycle through the tests of", name)
		}
	}
	c.check(name, folder, slices.Concat(listed.GoFiles, listed.CgoFiles, listed.TestGoFiles), true)
	c.check(name+"_test", folder, listed.XTestGoFiles, true)
}

func loads(from *types.Package, name string, seen map[string]bool) bool {
	seen[from.Path()] = true
	return from.Path() == name || slices.ContainsFunc(from.Imports(), func(p *types.Package) bool {
		return !seen[p.Path()] && loads(p, name, seen)
	})
}

func main() {
	names := map[string]string{} // by folder
	var tags []string
	filepath.WalkDir(".", func(folder string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			return nil
		}
		if slices.Contains([]string{".git", "testdata", "vendor", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		names[folder] = names[filepath.Dir(folder)] + "/" + entry.Name()
		manifest, _ := os.ReadFile(filepath.Join(folder, "go.mod"))
		if found := moduleLine.FindSubmatch(manifest); found != nil {
			names[folder] = string(found[1])
		}
		folders[names[folder]] = folder
		listed, _ := build.ImportDir(folder, 0)
		tags = append(tags, listed.AllTags...)
		return nil
	})
	notOwn := regexp.MustCompile(`^(ignore|unix|linux|darwin|windows|\w+bsd|js|wasm|plan9|a[mr].*64)$`)
	tags = slices.DeleteFunc(tags, notOwn.MatchString)
	for _, system := range []string{"linux", "windows"} {
		for _, chosen := range [][]string{nil, tags} {
			c := checker{build.Default, map[string]*types.Package{}}
			c.context.GOOS, c.context.BuildTags = system, chosen
			for name, folder := range folders {
				c.checkWithTests(name, folder)
			}
		}
	}
}
