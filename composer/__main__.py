from composer.cli.process import run

run()
