# Jekyll: where the hooks and the real tool disagreed.
# A comment says how a result is known; the rest are model-labelled.

# Jekyll 4.3.1 with jekyll-relative-links 0.7.0 leaves href="pots.md", and publishes only pots.html.
- name: jekyll-md-link-in-an-include-a
  hook: doc-links
  files:
    _config.yml: |
      title: x
      plugins: [jekyll-relative-links]
    index.md: |
      ---
      ---
      [Pots](pots.md)

      {% include more.md %}
    pots.md: |
      ---
      ---
      # Pots
    _includes/more.md: |
      Also see [pots](pots.md).
  expect:
    - _includes/more.md:1 link-missing

- name: jekyll-anchor-missing
  hook: cross-refs
  files:
    site/_config.yml: |
      title: x
    site/index.md: |
      ---
      title: T
      ---
      [a](tea.html#brewing)
      [b](tea.html#pouring)
      [c]({% link tea.md %}#serving)
      [d](#brewing)
    site/tea.md: |
      ---
      title: T
      ---
      ## Brewing
  expect:
    - site/index.md:5 anchor-missing
    - site/index.md:6 anchor-missing
    - site/index.md:7 anchor-missing

- name: jekyll-relative-address-of-a-sibling-page
  hook: doc-links
  files:
    _config.yml: |
      title: x
      permalink: pretty
    steps/one.md: |
      ---
      ---
      Then [step two](two/).
    steps/two.md: |
      ---
      ---
      Two.
  expect:
    - steps/one.md:3 link-missing
