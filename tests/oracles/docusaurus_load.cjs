// Load each site in each language, as a build does before it compiles anything.
// Usage: node docusaurus_load.cjs RESULT.json SITE...   The result has each site's error, or "".
const fs = require('fs');
const {createRequire} = require('module');

async function errorOf(siteDir) {
  const {loadSite} = createRequire(`${siteDir}/`)('@docusaurus/core/lib/server/site');
  try {
    for (const locale of ['en', 'fr']) await loadSite({siteDir, locale});
    return '';
  } catch (error) {
    return `${error.message} ${error.cause?.message ?? ''}`;
  }
}

async function main([result, ...sites]) {
  const errors = [];
  for (const site of sites) errors.push(await errorOf(site));
  fs.writeFileSync(result, JSON.stringify(errors));
}

process.env.NODE_ENV = 'production';
main(process.argv.slice(2));
