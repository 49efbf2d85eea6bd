# frozen_string_literal: true

# Loads the chosen test files of Minitest or test-unit. One that cannot be loaded does not keep the others from running.
library, *helpers = ARGV.slice!(0..-1)
DonewhenProbe::Report.open(library.start_with?("minitest") ? "minitest" : "test-unit")
failed = DonewhenProbe::Choice::FILES.reject do |file|
  helpers.each { |helper| require helper if File.file?(helper) }
  require library if helpers.empty?
  require file
  true
rescue ScriptError, StandardError => e
  DonewhenProbe::Report.load_error(file, e)
  false
end
DonewhenProbe::TestClasses.unloaded.concat(failed)
require library
