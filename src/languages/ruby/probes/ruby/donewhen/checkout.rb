# frozen_string_literal: true

module DonewhenProbe
  # Keeps Ruby from the source in the user's checkout, and notes what it still loads there, as through a path gem.
  module Checkout
    def self.watch(ours, theirs, notes)
      inside = lambda do |path|
        real = File.realpath(path).b
        real[(theirs.size + 1)..-1] if real.start_with?("#{theirs}/") && !"#{real}/".start_with?("#{ours}/")
      rescue SystemCallError
        nil
      end
      $LOAD_PATH.map! do |folder|
        relative = inside.call(folder)
        moved = relative && File.join(ours, relative).force_encoding(folder.to_s.encoding)
        moved && File.directory?(moved) ? moved : folder
      end
      at_exit do
        strays = $LOADED_FEATURES.select { |path| path.start_with?("/") }.map(&inside).compact
        File.binwrite(notes, strays.map { |path| "#{path}\0" }.join, mode: "a") unless strays.empty?
      rescue StandardError
        # A test may have left the file system faked.
        nil
      end
    end

    places = ENV["DONEWHEN_RUBY_CHECKOUTS"]
    watch(*places.b.split("\n")) if places
  end
end
