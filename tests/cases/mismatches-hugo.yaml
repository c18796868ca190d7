# Hugo sites that real repositories showed to be misjudged.

# From Hugo's own documentation. Hugo writes no alias there, and the host prefers the page.
- name: alias-of-a-live-page-that-only-the-host-is-told-of
  hook: site-urls
  files:
    hugo.toml: |
      disableAliases = true
    layouts/home.redir: "{{ range site.Pages }}{{ .Aliases }}{{ end }}"
    content/time/_index.md: "Time.\n"
    content/time/now.md: |
      ---
      aliases: [/time]
      ---
  expect: []

# Hugo 0.162.1 gives the heading's id to the hook as one of its attributes.
- name: heading-hook-that-prints-every-attribute
  hook: cross-refs
  files:
    hugo.toml: ""
    layouts/all.html: "{{ .Content }}"
    layouts/_markup/render-heading.html: |
      <h2{{ range $k, $v := .Attributes }}{{ printf " %s=%q" $k $v | safeHTMLAttr }}{{ end }}>{{ .Text }}</h2>
    content/a.md: |
      ## Frames

      [Frames](#frames) and [combs](#combs)
  expect:
    - content/a.md:3 anchor-missing
