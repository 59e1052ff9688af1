# Builds the fuzzer for scripts/fuzz, from the project's root. Only the parsers and what validates their values
# are compiled again, with clang's coverage and sanitizers; the rest comes from the ordinary build.
out := build-fuzz
library := build/libpbdcheck_core.a
parsers := $(wildcard src/formats/input/*.c src/formats/mesh/*.c src/formats/table/*.c src/experiment/*.c src/experiment/*/*.c src/models/*.c src/scenes/*.c) \
    $(wildcard src/audit/*.c src/core/formula*.c src/report/latex/latex_*.c) src/opencl/formula_source.c \
    src/core/box.c src/core/mesh.c src/study/surface.c src/core/parameter.c $(addprefix src/util/,files.c output_file.c number.c text.c) \
    $(addprefix src/checks/order/,asymptote.c error_floor.c order_fit.c richardson.c table_verdict.c) \
    $(addprefix src/study/,cache/archive.c claims/own_experiments.c claims/own_places.c members.c study.c) src/tools/fault_files.c \
    $(addprefix src/solvers/,answer_line.c binary_table.c claim_reader.c command_words.c external_case.c external_output.c world_obstacles.c) \
    $(addprefix src/report/,page/html.c page/index_page.c plots/latex_figure.c plots/plot_script.c plots/svg.c report_json.c result_json.c) \
    src/report/latex/summary_tables.c src/study/figure_choice.c $(wildcard src/report/curves/*.c) \
    $(addprefix src/report/,error_table.c point_settings.c sheet.c)
objects := $(patsubst %.c,$(out)/%.o,$(parsers) $(wildcard tests/fuzz/*.c))
packages := gsl yaml-0.1 jansson zlib libxxhash

sanitizers := -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all
flags := -std=c11 -O1 -gline-tables-only -ffp-contract=off -MMD -MP -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=120 \
    -DPBDCHECK_VERSION=\"fuzz\" -I. -Isrc -Isrc/include $(shell pkg-config --cflags $(packages)) $(sanitizers)

$(out)/fuzzer: $(objects) $(library)
	clang $(sanitizers) -Wl,--wrap=particles_resize -o $@ $^ $(shell pkg-config --libs $(packages)) \
	    -lcsv -lOpenCL -l:libgomp.so.1 -lm

$(out)/src/%.o: flags += -Dfopen=fenced_fopen -Dgzopen=fenced_gzopen
$(out)/%.o: %.c
	@mkdir -p $(@D)
	clang $(flags) -c -o $@ $<

-include $(objects:.o=.d)
