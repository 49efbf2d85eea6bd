# frozen_string_literal: true

# Every Ruby that a gate starts loads this through RUBYOPT. It loads no library, not even json, since Bundler has yet
# to choose the versions. It waits for a runner's classes to be defined, and joins them then.
require_relative "donewhen/checkout"

if ENV["DONEWHEN_REPORTS"] && !defined?(DonewhenProbe::Report)
  require_relative "donewhen/report"
  require_relative "donewhen/rspec"
  require_relative "donewhen/test_classes"

  module DonewhenProbe
    NAME_OF = Module.instance_method(:name)
    awaited = RSpecHooks::BY_CLASS.merge(TestClasses::BY_CLASS)
    # A library that `ruby -r` names is loaded before those of RUBYOPT.
    if $LOADED_FEATURES.any? { |path| path.b.match?(%r{/(?:minitest|rspec/core|test/unit/testcase)\.rb\z}) }
      ObjectSpace.each_object(Class).to_a.each { |one| awaited.delete(NAME_OF.bind(one).call)&.call(one) }
    end
    WATCH = TracePoint.new(:end) { |point| awaited.delete(NAME_OF.bind(point.self).call)&.call(point.self) }
    WATCH.enable
  end
end
