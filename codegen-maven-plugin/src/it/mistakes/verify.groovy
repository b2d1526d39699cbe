def log = new File(basedir, 'build.log').text
assert log.contains('V1__tables.sql:2: table copy')
assert log.contains('V2__rename.sql:3: table orders')
assert log.contains('excludeTables: "ordres" matches no table')
assert !log.contains('\tat ')
assert !new File(basedir, 'target/generated-sources').exists()
