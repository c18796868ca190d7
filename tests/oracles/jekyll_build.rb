# Builds one site for each line of input, [source, destination], and answers with the file that
# each source was written to. A tag that would stop the build prints TAG-FAILED in its place.
# Its first line of output is "ready", or else names the gem that is not installed.
require "json"

PLUGINS = {
  "jekyll-optional-front-matter" => "JekyllOptionalFrontMatter",
  "jekyll-readme-index" => "JekyllReadmeIndex",
  "jekyll-redirect-from" => "JekyllRedirectFrom",
  "jekyll-relative-links" => "JekyllRelativeLinks",
}
begin
  ["jekyll", "kramdown-parser-gfm", *PLUGINS.keys].each { |name| require name }
rescue LoadError => error
  puts "the gem #{error.path} is not installed"
  exit 1
end
ENV["JEKYLL_NO_BUNDLER_REQUIRE"] = "1"
Jekyll.logger.log_level = :error
$stdout.sync = true

module CarryOn
  def render(context)
    super
  rescue ArgumentError, IOError, Jekyll::Errors::PostURLError
    "TAG-FAILED"
  end
end
[Jekyll::Tags::Link, Jekyll::Tags::PostUrl, *%w[include include_relative].map { Liquid::Template.tags[_1] }]
  .each { |tag| tag.prepend(CarryOn) }

puts "ready"
$stdin.each_line do |line|
  source, destination = JSON.parse(line)
  ENV["TZ"] = "UTC"
  options = { "source" => source, "destination" => destination, "disable_disk_cache" => true }
  site = Jekyll::Site.new(Jekyll.configuration(options.merge("quiet" => true)))
  unwanted = PLUGINS.except(*site.config["plugins"]).values
  site.generators.reject! { |generator| generator.class.name.start_with?(*unwanted) }
  site.process
  written = []
  site.each_site_file do |item|
    next unless item.write?

    is_collected = item.respond_to?(:collection) && item.collection || item.type.then { _1 && _1 != :pages }
    file = File.join(is_collected ? site.collections_path : source, item.relative_path)
    written << [file, item.destination(destination).delete_prefix("#{destination}/")]
  end
  puts JSON.generate(written)
end
