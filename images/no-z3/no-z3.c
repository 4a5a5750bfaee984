// Lets LLVM load without Z3, a solver of 28 MB that only clang's static analyser calls.
#include <stdio.h>
#include <stdlib.h>

static void refuse(void) {
  fputs("error: this image leaves out the Z3 library.\n"
        "hint:  run gpuenv add libz3-4, or in a Containerfile apt-get install --reinstall libz3-4\n", stderr);
  exit(1);
}

// What libLLVM 19 imports.
#define F(name) void Z3_##name(void) { refuse(); }
F(ast_to_string) F(dec_ref) F(del_config) F(del_context) F(fpa_get_ebits) F(fpa_get_sbits) F(get_app_decl)
F(get_ast_id) F(get_bool_value) F(get_bv_sort_size) F(get_error_msg) F(get_numeral_string) F(get_sort)
F(get_sort_kind) F(inc_ref) F(is_eq_ast) F(is_eq_sort) F(mk_and) F(mk_bool_sort) F(mk_bv_sort) F(mk_bvadd)
F(mk_bvadd_no_overflow) F(mk_bvadd_no_underflow) F(mk_bvand) F(mk_bvashr) F(mk_bvlshr) F(mk_bvmul)
F(mk_bvmul_no_overflow) F(mk_bvmul_no_underflow) F(mk_bvneg) F(mk_bvneg_no_overflow) F(mk_bvnot) F(mk_bvor)
F(mk_bvsdiv) F(mk_bvsdiv_no_overflow) F(mk_bvsge) F(mk_bvsgt) F(mk_bvshl) F(mk_bvsle) F(mk_bvslt) F(mk_bvsrem)
F(mk_bvsub) F(mk_bvsub_no_overflow) F(mk_bvsub_no_underflow) F(mk_bvudiv) F(mk_bvuge) F(mk_bvugt) F(mk_bvule)
F(mk_bvult) F(mk_bvurem) F(mk_bvxor) F(mk_concat) F(mk_config) F(mk_const) F(mk_context_rc) F(mk_eq) F(mk_extract)
F(mk_false) F(mk_fpa_add) F(mk_fpa_div) F(mk_fpa_eq) F(mk_fpa_geq) F(mk_fpa_gt) F(mk_fpa_is_infinite) F(mk_fpa_is_nan)
F(mk_fpa_is_normal) F(mk_fpa_is_zero) F(mk_fpa_leq) F(mk_fpa_lt) F(mk_fpa_mul) F(mk_fpa_neg) F(mk_fpa_rem)
F(mk_fpa_rne) F(mk_fpa_sort_128) F(mk_fpa_sort_16) F(mk_fpa_sort_32) F(mk_fpa_sort_64) F(mk_fpa_sub)
F(mk_fpa_to_fp_bv) F(mk_fpa_to_fp_float) F(mk_fpa_to_fp_signed) F(mk_fpa_to_fp_unsigned) F(mk_fpa_to_sbv)
F(mk_fpa_to_ubv) F(mk_int64) F(mk_ite) F(mk_not) F(mk_numeral) F(mk_or) F(mk_params) F(mk_sign_ext)
F(mk_simple_solver) F(mk_string_symbol) F(mk_true) F(mk_unsigned_int64) F(mk_zero_ext) F(model_dec_ref)
F(model_get_const_interp) F(model_has_interp) F(model_inc_ref) F(model_to_string) F(params_dec_ref) F(params_inc_ref)
F(params_set_bool) F(params_set_uint) F(set_error_handler) F(solver_assert) F(solver_check) F(solver_dec_ref)
F(solver_get_model) F(solver_get_statistics) F(solver_inc_ref) F(solver_pop) F(solver_push) F(solver_reset)
F(solver_set_params) F(solver_to_string) F(sort_to_string) F(stats_dec_ref) F(stats_get_double_value) F(stats_get_key)
F(stats_get_uint_value) F(stats_inc_ref) F(stats_is_uint) F(stats_size) F(to_app)
