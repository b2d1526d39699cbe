def log = new File(basedir, 'build.log').text
assert log.contains('opencdc:generate')
assert log.contains('The package of the generated classes.')
